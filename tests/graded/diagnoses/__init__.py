"""Known misconceptions, each with the experiment that reveals it. One module for each stage."""
