# Installing takes over nothing: the unit is put in place, and left disabled.

PREFIX ?= /usr/local
SYSCONFDIR ?= /etc

INSTALLED += $(PREFIX)/bin/baudcade $(PREFIX)/lib/systemd/system/baudcade.service \
	$(PREFIX)/lib/sysusers.d/baudcade.conf

install: $(BUILD)/baudcade ## Install under DESTDIR and PREFIX
	install -D -m 755 $< $(DESTDIR)$(PREFIX)/bin/baudcade
	install -D -m 644 systemd/baudcade.sysusers $(DESTDIR)$(PREFIX)/lib/sysusers.d/baudcade.conf
	install -D -m 644 -t $(DESTDIR)$(PREFIX)/lib/systemd/system systemd/baudcade.service
	sed -i 's|=/usr/bin/baudcade|=$(PREFIX)/bin/baudcade|' \
		$(DESTDIR)$(PREFIX)/lib/systemd/system/baudcade.service
	$(if $(DESTDIR),,[ ! -d /run/systemd/system ] || { systemd-sysusers && systemctl daemon-reload; })

uninstall: ## Remove what install put in place; scores and settings stay
	$(if $(DESTDIR),,[ ! -d /run/systemd/system ] || systemctl disable --now baudcade || :)
	rm -f $(addprefix $(DESTDIR),$(INSTALLED))

.PHONY: install uninstall
