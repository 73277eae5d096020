"""What the lessons and their teachers call: working copies, exercises, replays and exports."""
