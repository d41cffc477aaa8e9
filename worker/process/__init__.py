"""What every process needs: settings, logs, counters, start-up and signals."""
