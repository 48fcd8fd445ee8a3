# Count a corpus, link mentions and link raw text in shards, with GNU parallel (Debian: parallel).
#   make [CORPUS=… TOPICS=… TERMINOLOGY=… MENTIONS=… NOTES=…]   the results, in out/
#   make check                                                  compare them with one process's
# --pipepart needs a plain file, not gzip. Machines that have the tools and share the files join in
# with ENGINE_FLAGS='--sshloginfile FILE'.
SHARDS_PER_JOB ?= 2
ENGINE_FLAGS ?=

# With --halt now, the message of a failed shard is lost if an earlier one is still running.
sharded = parallel --pipepart --arg-file $(2) --block -$(SHARDS_PER_JOB) --keep-order \
	--halt soon,fail=1 $(ENGINE_FLAGS) 'set -o pipefail; $(1)'

include ../sharded.mk
