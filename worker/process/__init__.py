"""What every process needs: settings, logs, counters, quotas, start-up and signals."""
