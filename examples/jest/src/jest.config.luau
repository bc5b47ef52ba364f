return {
	testMatch = { "**/*.spec" },
	clearMocks = true,
}
