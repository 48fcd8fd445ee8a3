# make builds the tools into build/bin. The README lists the other targets.
VERSION = 0.2.0
BUILD ?= build
CFLAGS ?= -O2 -g
PYTHON ?= /usr/bin/python3

OTHER_GOALS = $(filter-out deps,$(MAKECMDGOALS))
ifneq ($(OTHER_GOALS),$(MAKECMDGOALS))
# The compiler may be missing yet, so the other goals wait for deps and start afresh.
deps:
	@setup/deps build $(filter lint deb,$(OTHER_GOALS)) \
		$(if $(filter test%,$(or $(OTHER_GOALS),test)),test) \
		$(if $(filter fuzz test-avx512,$(OTHER_GOALS)),lint) \
		$(if $(filter test-aarch64,$(OTHER_GOALS)),aarch64)
	$(if $(OTHER_GOALS),+@$(MAKE) --no-print-directory $(OTHER_GOALS))
$(OTHER_GOALS): deps
	@:
.PHONY: deps $(OTHER_GOALS)
else

WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla \
	-Wundef -Wwrite-strings -Wno-format-nonliteral -Wno-psabi
# No fused multiply-add, so that every CPU path rounds alike.
LEXPIPE_CFLAGS = -std=gnu11 -D_GNU_SOURCE -Ilib -DLEXPIPE_VERSION='"$(VERSION)"' -pthread \
	-ffp-contract=off -fno-math-errno $(WARNINGS)
LIBS = -lisal -lz -lutf8proc -lstemmer -lcsv -lexpat -lm

AVX2_FLAGS = -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt -mfma
AVX512_FLAGS = $(AVX2_FLAGS) -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512vnni
MACHINE := $(shell $(CC) -dumpmachine)
CPU_PATHS = portable $(if $(filter x86_64%,$(MACHINE)),avx2 avx512)
# A tool starts sooner without the libraries that it does not call.
ONLY_NEEDED = $(if $(findstring darwin,$(MACHINE)),-dead_strip_dylibs,--as-needed)

TOOLS = $(patsubst cmd/%.c,%,$(wildcard cmd/*.c))
KERNELS = $(wildcard lib/simd/*_kernels.c)
SOURCES = $(filter-out $(KERNELS),$(wildcard lib/*/*.c lib/*/*/*.c))
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o) \
	$(foreach path,$(CPU_PATHS),$(KERNELS:%.c=$(BUILD)/%.$(path).o))

all: $(TOOLS:%=$(BUILD)/bin/%)

# Names the file being made; V=1 shows the whole command, and -s nothing.
SAY = $(if $(V),,@$(if $(findstring s,$(firstword -$(MAKEFLAGS))),,echo '  $@';))

define compile
	@mkdir -p $(@D)
	$(SAY) $(CC) $(LEXPIPE_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(1) -MMD -MP -c -o $@ $<
endef

$(BUILD)/%.o: %.c
	$(call compile)
$(BUILD)/%.portable.o: %.c
	$(call compile)
$(BUILD)/%.avx2.o: %.c
	$(call compile,-DSIMD_AVX2 $(AVX2_FLAGS))
$(BUILD)/%.avx512.o: %.c
	$(call compile,-DSIMD_AVX512 $(AVX512_FLAGS))

$(BUILD)/liblexpipe.a: $(OBJECTS)
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/bin/%: $(BUILD)/cmd/%.o $(BUILD)/liblexpipe.a
	@mkdir -p $(@D)
	$(SAY) $(CC) -pthread $(CFLAGS) $(LDFLAGS) -o $@ $^ -Wl,$(ONLY_NEEDED) $(LIBS) $(LDLIBS)

demo: all
	@PATH="$(abspath $(BUILD))/bin:$$PATH" examples/demo

clean:
	rm -rf $(BUILD)

include setup/install.mk $(wildcard tests/*.mk tests/*/*.mk)
-include $(wildcard $(BUILD)/cmd/*.d $(BUILD)/lib/*/*.d $(BUILD)/lib/*/*/*.d)

.PHONY: all demo clean
.SECONDARY:
.DELETE_ON_ERROR:
endif
