"""The instructor's side: grade a class, and exchange files with other systems."""
