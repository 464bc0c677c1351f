"""Practice and counting drills, and the record that each learner keeps."""
