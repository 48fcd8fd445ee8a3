# make fuzz runs each target of tests/fuzz/targets under libFuzzer, ASan and UBSan.
# To narrow it: make fuzz TARGETS='csv obo' FUZZ_SECONDS=60 FUZZ_JOBS=2
TARGETS ?=
FUZZ_SECONDS ?= 300
FUZZ_JOBS ?= 1
FUZZ_CC ?= clang

fuzz: all fuzzer
	tests/fuzz/run $(BUILD) $(FUZZ_SECONDS) $(FUZZ_JOBS) $(TARGETS)

fuzzer:
	$(MAKE) $(BUILD)/fuzz/fuzzer BUILD=$(BUILD)/fuzz CC=$(FUZZ_CC) \
		CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' CPPFLAGS='$$(FUZZ_CPPFLAGS)'

# Each main is named after its tool. In packed.c every checksum is 0, so a change to a packed file
# gets past them to the code that reads its contents.
FUZZ_CPPFLAGS = -include tests/fuzz/in_process.h -DTOOL_MAIN=main_$(subst -,_,$(notdir $*)) \
	$(if $(filter lib/io/packed,$*),-Dhash_bytes=fuzz_checksum)

$(BUILD)/fuzzer: tests/fuzz/harness.c $(TOOLS:%=$(BUILD)/cmd/%.o) $(OBJECTS)
	$(CC) $(LEXPIPE_CFLAGS) -O2 -g -c -o $@.o $<
	$(CC) -pthread $(SANITIZE) -fsanitize=fuzzer -rdynamic -o $@ $@.o $(filter %.o,$^) $(LIBS)

.PHONY: fuzz fuzzer
