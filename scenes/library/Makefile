# Bakes every effect here into one atlas, and the spray in eight directions into a sheet for each
# element and size. Make runs pfxrender when an input has changed, and the cache then spares it the
# takes that have not.
PFXRENDER ?= pfxrender
OUT ?= out
EFFECTS := $(filter-out _%,$(wildcard *.yaml))
OPTIONS := --cache $(OUT)/cache --strict

all: $(OUT)/atlas.png $(OUT)/spray.stamp

$(OUT)/atlas.png: $(EFFECTS)
	$(PFXRENDER) sheet $(EFFECTS) -o $@ $(OPTIONS) --depfile $@.d

$(OUT)/spray.stamp: spray.yaml
	$(PFXRENDER) sheet $< -o '$(OUT)/spray/{variant}.png' --directions 8 $(OPTIONS) \
	    --depfile $@.d --depfile-target $@
	touch $@

-include $(wildcard $(OUT)/*.d)

.PHONY: all
