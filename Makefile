# For OpenBench, which runs `make EXE=NAME [EVALFILE=PATH]` and then `./NAME bench`.
EXE ?= anyply-uci
# The engine lists the search's numbers as options, since OpenBench sets only those that are listed.
TUNE ?= 1
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
TARGET := $(or $(CARGO_TARGET_DIR),target)
# Cargo goes by a file's time, so it gets a fresh copy: an old file may hold other weights.
WEIGHTS := $(if $(EVALFILE),$(abspath $(TARGET))/evalfile.weights)

.PHONY: engine
engine:
ifneq ($(EVALFILE),)
	mkdir -p "$(TARGET)"
	cat "$(EVALFILE)" > "$(WEIGHTS)"
endif
	ANYPLY_TUNE="$(TUNE)" ANYPLY_EVALFILE="$(WEIGHTS)" cargo build --release --locked --package anyply-uci
ifneq ($(EVALFILE),)
# The engine refuses to start with bad weights.
	"$(TARGET)/release/anyply-uci$(SUFFIX)" quit
endif
	cp "$(TARGET)/release/anyply-uci$(SUFFIX)" "$(EXE)$(SUFFIX)"

# The page as static files: `make site OUT=DIR`.
OUT ?= $(TARGET)/site

.PHONY: site
site:
	cargo run --locked --package anyply-cli -- site --out "$(OUT)" -- --locked --no-default-features
