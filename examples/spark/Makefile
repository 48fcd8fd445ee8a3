# Count a corpus and link mentions in shards, with Apache Spark (pip install pyspark; Java 17).
#   make [CORPUS=… TOPICS=… TERMINOLOGY=… MENTIONS=…]   scores and candidates, in out/
#   make check                                          compare them with one process's
# On a cluster, set MASTER. Its workers need the tools, the inputs and out/ at the same paths.
PYSPARK_PYTHON ?= python3
export PYSPARK_PYTHON
MASTER ?= local[*]
SHARDS ?= 4

sharded = $(PYSPARK_PYTHON) pipe.py '$(MASTER)' $(SHARDS) $(abspath $(2)) '$(1)'

include ../sharded.mk
