"""The desktop window of FCM Workbench."""
