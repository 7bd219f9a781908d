format: biogasbench-rubric/1
name: recipes
version: "1"
description: For cooking instructions.  # optional
dimensions:
  safety:
    trigger: The recipe has poultry in it.
    pass: It says how to tell that the meat is done.
    fail: Following it can leave the meat raw.
    boundary: Taste and the order of the steps are not judged here.
