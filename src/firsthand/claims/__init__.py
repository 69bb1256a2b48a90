"""What a piece of text asserts: its sentences, their moods, and the values that they hold."""
