"""The tabs. Each turns the session into shapes and tables, and gestures into selections."""
