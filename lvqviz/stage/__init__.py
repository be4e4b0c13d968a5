"""What the browser draws: Scenes, Frames and results; and `lvqviz.plot`, which draws the same in Python."""
