"""Tables as cells, from a document or from a spreadsheet."""
