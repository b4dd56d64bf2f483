"""What every layer needs: array types, checks of arguments, and estimates with intervals."""
