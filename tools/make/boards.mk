test-boards:
