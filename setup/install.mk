# Installing and packaging.
PREFIX ?= /usr/local
ROOT = $(DESTDIR)$(PREFIX)
DIST = lexpipe-$(VERSION)
SHIPPED = tar -cf - --exclude=out --exclude=build --exclude=__pycache__

install-files: all
	install -d "$(ROOT)/libexec/lexpipe" "$(ROOT)/share/lexpipe/man"
	install -m 755 $(TOOLS:%=$(BUILD)/bin/%) setup/lexpipe "$(ROOT)/libexec/lexpipe"
	install -m 755 setup/links "$(ROOT)/share/lexpipe"
	install -m 644 setup/completion.bash README.md CHANGELOG.md "$(ROOT)/share/lexpipe"
	install -m 644 man/*.[1-9] "$(ROOT)/share/lexpipe/man"
	$(SHIPPED) examples | tar -xof - -C "$(ROOT)/share/lexpipe"

install: install-files
	setup/links add "$(ROOT)"

# File by file, as someone may have kept work in the examples' folders.
uninstall:
	! test -d "$(ROOT)" || setup/links remove "$(ROOT)"
	for file in $(TOOLS) lexpipe; do rm -f "$(ROOT)/libexec/lexpipe/$$file"; done
	for file in links completion.bash README.md CHANGELOG.md man/*.[1-9] \
		$$($(SHIPPED) examples | tar -tf - | grep -v '/$$'); do \
		rm -f "$(ROOT)/share/lexpipe/$$file"; done
	for folder in "$(ROOT)/libexec/lexpipe" "$(ROOT)/share/lexpipe"; do \
		! test -d "$$folder" || find "$$folder" -depth -type d -empty -delete; done

dist:
	rm -rf $(BUILD)/$(DIST)
	mkdir -p $(BUILD)/$(DIST)
	$(SHIPPED) Makefile README.md CHANGELOG.md cmd examples lib man setup tests .ci .clang-* .ruff.toml \
		.gitignore | tar -xf - -C $(BUILD)/$(DIST)
	tar -czf $(BUILD)/$(DIST).tar.gz -C $(BUILD) $(DIST)
	rm -r $(BUILD)/$(DIST)

deb:
	rm -rf $(BUILD)/deb
	$(MAKE) install-files DESTDIR=$(BUILD)/deb PREFIX=/usr
	setup/deb $(BUILD)/deb $(VERSION) $(BUILD)

.PHONY: install-files install uninstall dist deb
