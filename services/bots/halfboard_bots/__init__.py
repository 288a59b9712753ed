"""The bots service. A house bot plays through the gateway, and so sees what a person would."""
