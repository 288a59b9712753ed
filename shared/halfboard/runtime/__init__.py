"""What every running service needs: settings, logs, time and background tasks."""
