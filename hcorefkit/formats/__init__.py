"""Reading and writing files through format plugins."""
