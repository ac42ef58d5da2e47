"""What `credit` needs to make a learning task of a file and some names."""
