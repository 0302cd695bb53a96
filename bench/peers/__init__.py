"""Scripts for the peers' own environment. They import nothing of ours."""
