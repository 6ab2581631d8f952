# For OpenBench, which runs `make EXE=NAME` and then `./NAME bench`.
EXE ?= anyply-uci
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

.PHONY: engine
engine:
	cargo build --release --locked --package anyply-uci
	cp "$(or $(CARGO_TARGET_DIR),target)/release/anyply-uci$(SUFFIX)" "$(EXE)$(SUFFIX)"
