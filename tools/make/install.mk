# Installing takes over nothing: the unit is put in place, and left disabled.

PREFIX ?= /usr/local
SYSCONFDIR ?= /etc

TO := $(DESTDIR)$(PREFIX)
INSTALLED := bin/baudcade sbin/baudcade-setup lib/systemd/system/baudcade.service \
	lib/sysusers.d/baudcade.conf share/man/man6/baudcade.6 share/man/man8/baudcade-setup.8 \
	$(OVERLAYS:$(ASSETS)/%=share/baudcade/%)

# Runs a command if the files go to this very system, and systemd is running it.
if_systemd = $(if $(DESTDIR),,[ ! -d /run/systemd/system ] || $(1))

# Under sudo, whatever was made in the build folder would be root's, and stop a later make there.
install: $(BUILD)/baudcade ## Install under DESTDIR and PREFIX
	@assets=$$(mktemp -d) && trap 'rm -rf "$$assets"' EXIT && $(MAKE) --old-file=$< \
		ASSETS="$$assets" install-program $(if $(DTC),install-overlays) \
		$(if $(HOST_PROGRAM),install-manual)
	$(if $(DTC),,@echo "Left out the Raspberry Pi's overlays, which need dtc")
	$(if $(HOST_PROGRAM),,@echo "Left out baudcade.conf and baudcade(6), which need HOST_PROGRAM")
	$(call if_systemd,systemd-sysusers $(TO)/lib/sysusers.d/baudcade.conf)
	$(call if_systemd,systemctl daemon-reload)

install-program:
	install -D -m 755 -t $(TO)/bin $(BUILD)/baudcade
	install -D -m 755 -t $(TO)/sbin tools/dist/baudcade-setup
	install -D -m 644 -t $(TO)/share/man/man8 tools/dist/baudcade-setup.8
	install -D -m 644 systemd/baudcade.sysusers $(TO)/lib/sysusers.d/baudcade.conf
	install -D -m 644 -t $(TO)/lib/systemd/system systemd/baudcade.service
	sed -i 's|=/usr/bin/baudcade|=$(PREFIX)/bin/baudcade|' $(TO)/lib/systemd/system/baudcade.service

install-overlays: $(OVERLAYS)
	install -D -m 644 -t $(TO)/share/baudcade/overlays $^

install-manual: $(ASSETS)/baudcade.conf $(ASSETS)/baudcade.6
	install -D -m 644 -t $(TO)/share/man/man6 $(ASSETS)/baudcade.6
	[ -e $(DESTDIR)$(SYSCONFDIR)/baudcade.conf ] || install -D -m 644 -t $(DESTDIR)$(SYSCONFDIR) $<

# Without the game, a board that was set up to boot into it should start as it used to.
uninstall: ## Remove what install put in place; scores and settings stay
	[ ! -d $(DESTDIR)/var/lib/baudcade-setup ] || tools/dist/baudcade-setup undo --yes --root $(DESTDIR)/
	$(call if_systemd,systemctl disable --now baudcade || :)
	rm -f $(addprefix $(TO)/,$(INSTALLED))
	$(call if_systemd,systemctl daemon-reload)

.PHONY: install install-program install-overlays install-manual uninstall
