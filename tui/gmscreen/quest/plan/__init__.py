"""What a quest is rolled from: its steps, its tables' contents and its campaign's sequel."""
