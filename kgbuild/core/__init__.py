"""What every layer shares: statements, schemas, settings, errors and safe writing of files."""
