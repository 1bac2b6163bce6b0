"""What a program's source shows, without running it. Each file is parsed once."""
