"""Pages that bring several activities together: the teacher's, the student's and the reports."""
