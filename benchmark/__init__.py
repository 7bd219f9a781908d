"""biogasbench."""
