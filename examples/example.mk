# Included by the examples. Results go to OUT. The tools are those on PATH, else the checkout's.
EXAMPLES := $(abspath $(dir $(lastword $(MAKEFILE_LIST))))
export PATH := $(PATH):$(EXAMPLES)/../build/bin
OUT ?= out
CORPUS ?= $(EXAMPLES)/data/corpus.tsv
TOPICS ?= $(EXAMPLES)/data/topics.tsv
TERMINOLOGY ?= $(EXAMPLES)/data/terminology.tsv
MENTIONS ?= $(EXAMPLES)/data/mentions.tsv

# A tool that is killed can't mark its output as failed, so the shell and make must notice.
SHELL = bash
.SHELLFLAGS = -o pipefail -c
.DELETE_ON_ERROR:

.PHONY: all clean
all:

clean:
	rm -rf $(OUT)

$(OUT):
	mkdir -p $@
