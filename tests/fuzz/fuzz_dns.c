/* Any bytes as the answer to a question for a host's address, and as what follows --join. */
#include <stdlib.h>
#include <string.h>

#include "../../src/platform/lan/resolver.h"
#include "baudcade/netplay/lan.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	uint32_t host = resolver_read_answer(bytes, size);
	const uint8_t octets[] = {host >> 24, host >> 16, host >> 8, host};
	if (host != 0 && memmem(bytes, size, octets, sizeof(octets)) == NULL) {
		abort();
	}
	char *string = strndup((const char *)bytes, size);
	char name[LAN_NAME_SIZE];
	uint16_t port;
	if (lan_parse_name(string, name, &port) && strstr(string, name) == NULL) {
		abort();
	}
	free(string);
	return 0;
}
