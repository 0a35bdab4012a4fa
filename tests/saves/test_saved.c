/* A saved file opens whole, or is set aside. */
#include "baudcade/saves/saved.h"
#include "support/files.h"
#include "support/test.h"

static const struct saved_file notes = {"notes", 2};
static struct files files;
static char whole[256];

static const char *load(const char *bytes, size_t size) {
	static char buffer[128];
	files_finish(&files);
	files_write(&files, "notes", bytes, size);
	struct storage storage = files_storage(&files);
	return saved_load(&storage, &notes, buffer, sizeof(buffer));
}

static size_t store(const struct saved_file *file, const char *content) {
	struct storage storage = files_storage(&files);
	struct text text = saved_begin(file, whole, sizeof(whole));
	text_add(&text, "%s", content);
	saved_store(&storage, file, &text);
	return text.length;
}

static void check_set_aside(const char *bytes, size_t size) {
	assert_string_equal(load(bytes, size), "");
	assert_null(files_find(&files, "notes"));
	assert_memory_equal(files_find(&files, "notes.aside")->bytes, bytes, size);
}

TEST(what_was_stored_comes_back) {
	assert_string_equal(load(whole, store(&notes, "one 1\ntwo 2\n")), "one 1\ntwo 2\n");
	assert_string_equal(load(whole, store(&notes, "")), "");
	assert_non_null(files_find(&files, "notes"));
}

TEST(a_copy_that_went_through_notepad_still_opens) {
	store(&notes, "one 1\n");
	char copy[sizeof(whole)];
	TEXT_SET(copy, "\xef\xbb\xbf%s\r\none 1\r\n%s\r\n", "baudcade-notes 2",
		 strstr(whole, "checksum"));
	assert_string_equal(load(copy, strlen(copy)), "one 1\r\n");
}

TEST(a_file_cut_anywhere_is_set_aside) {
	size_t size = store(&notes, "one 1\ntwo 2\n");
	for (size_t cut = 0; cut < size - 1; cut++) {
		check_set_aside(whole, cut);
	}
}

TEST(a_file_with_any_byte_changed_is_set_aside) {
	size_t size = store(&notes, "one 1\ntwo 2\n");
	for (size_t i = 0; i < size; i++) {
		whole[i] ^= 0x41;
		check_set_aside(whole, size);
		whole[i] ^= 0x41;
	}
}

TEST(a_newer_or_larger_file_is_set_aside) {
	check_set_aside(whole, store(&(struct saved_file){"notes", 3}, "one 1\n"));
	char line[160];
	TEXT_SET(line, "%0150d\n", 0);
	check_set_aside(whole, store(&notes, line));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(what_was_stored_comes_back),
		cmocka_unit_test(a_copy_that_went_through_notepad_still_opens),
		cmocka_unit_test(a_file_cut_anywhere_is_set_aside),
		cmocka_unit_test(a_file_with_any_byte_changed_is_set_aside),
		cmocka_unit_test(a_newer_or_larger_file_is_set_aside),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
