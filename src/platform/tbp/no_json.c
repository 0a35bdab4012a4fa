/* What stands for the protocol's parser in a build without Jansson. */
#include "baudcade/platform/log.h"
#include "baudcade/platform/tbp_json.h"

bool tbp_json_load(void) {
	log_error("this build has no Tetris Bot Protocol; build it with libjansson-dev installed");
	return false;
}

bool tbp_json_read(const char *line, size_t length, struct tbp_message *message,
		   struct text *problem) {
	(void)line;
	(void)length;
	(void)message;
	(void)problem;
	return false;
}
