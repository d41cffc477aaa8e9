"""A job's life: its record, and how it is submitted, run and kept on a lease."""
