"""Life outside the cockpit: characters, checks and personal combat."""
