"""What leaves the program: result tables, project files, reports and code."""
