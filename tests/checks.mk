# Tests, linters and benchmarks. TESTS and FILES narrow them: make test TESTS=tests/topic
TESTS ?= tests
FILES ?=
PYTEST_FLAGS ?= -n auto --dist load
SANITIZE = -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all

test: all
	@$(MAKE) --no-print-directory run-tests

run-tests:
	LEXPIPE_BUILD=$(abspath $(BUILD)) $(PYTHON) -B -m pytest -q -p no:cacheprovider \
		$(PYTEST_FLAGS) $(TESTS)

test-sanitize:
	$(MAKE) test BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZE)' LEXPIPE_VARIANT=sanitize

# A tool that fails exits without joining its threads. The reference data is too slow here.
test-threads:
	TSAN_OPTIONS=report_thread_leaks=0:atexit_sleep_ms=0 LEXPIPE_DATA=absent \
	$(MAKE) test BUILD=$(BUILD)/threads CFLAGS='-O2 -g1 -fsanitize=thread' LEXPIPE_VARIANT=threads

# Runs the AVX-512 kernels on a CPU that has only AVX2, with SIMDe standing in for the intrinsics.
test-avx512:
	$(MAKE) test BUILD=$(BUILD)/avx512 CPPFLAGS=-DSIMD_EMULATE_AVX512 AVX512_FLAGS='$(AVX2_FLAGS)' \
		LEXPIPE_VARIANT=emulated

test-aarch64:
	+tests/aarch64

lint:
	.ci/lint $(FILES)

bench: all
	tests/bench/run $(ROWS)

.PHONY: test run-tests test-aarch64 test-sanitize test-threads test-avx512 lint bench
