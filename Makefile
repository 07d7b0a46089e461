MVN := mvn --batch-mode --no-transfer-progress
BUILD := scripts/with-tools build
TEST := scripts/with-tools test
NPM := npm --prefix service

COMMAND := target/ptxport/bin/ptxport
SOURCES := $(wildcard *.md pom.xml */pom.xml) \
  $(shell find */src/main cli/src/dist cli/src/assembly docs examples openapi)

.PHONY: run build dist test fuzz bench format clean
.NOTPARALLEL:

# Serves on 127.0.0.1:8080.
run: build
	$(BUILD) $(COMMAND) serve

# Lays out target/ptxport/.
build: $(COMMAND)
$(COMMAND): $(SOURCES)
	$(BUILD) $(MVN) --quiet -Dquick -Dmaven.test.skip --projects cli --also-make package
	touch $@

# Also makes the start-up caches and the tarball.
dist: build
	$(BUILD) scripts/pack target/ptxport

# Every check: formatting, static analysis, and the unit, device, package and browser tests.
test: service/node_modules
	$(NPM) run lint
	$(TEST) $(MVN) verify

# Searches for input that breaks the translator. FUZZ=bytes mutates bytes instead of tokens.
FUZZ ?= tokens
fuzz:
	JAZZER_FUZZ=1 $(TEST) $(MVN) -Dquick --projects translator test \
	  '-Dtest=TranslatorFuzzTest#$(FUZZ)' '-Djazzer.instrument=dev.ptxport.**'

# Times the product beside its peers. ONLY="growth nginx" picks sections; SMOKE=1 only tries them.
bench: dist
	$(BUILD) $(MVN) --quiet -Dquick -Dmaven.test.skip -Pbench --projects benchmarks --also-make package
	$(BUILD) java -Xms3g -Xmx3g -XX:+UseParallelGC -XX:+UseCompactObjectHeaders \
	  --sun-misc-unsafe-memory-access=allow -cp 'benchmarks/target/classes:benchmarks/target/lib/*' \
	  dev.ptxport.benchmarks.Bench $(if $(SMOKE),--smoke) $(ONLY)

format: service/node_modules
	$(NPM) run format
	$(BUILD) $(MVN) --quiet spotless:apply

service/node_modules: service/package-lock.json
	$(NPM) ci --engine-strict --ignore-scripts --no-audit --no-fund
	touch $@

clean:
	$(BUILD) $(MVN) --quiet clean
