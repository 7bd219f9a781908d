"""What a plant means: its file, what that states, what follows from it, and what stays hidden."""
