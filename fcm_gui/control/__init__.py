"""What the commands of the window do: opening, fitting, saving, exporting."""
