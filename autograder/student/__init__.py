"""The student's side: a workspace, and the loop of checking it."""
