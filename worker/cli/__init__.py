"""The commands, with one module for each command or group. `main` lists them."""
