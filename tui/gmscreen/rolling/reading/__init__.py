"""Tables as people have them: lists, spreadsheets, Markdown and Foundry's JSON."""
