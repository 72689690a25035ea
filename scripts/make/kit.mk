# A kit is the libraries that the module needs, compiled from Debian's sources for another system.
#   make kit KIT=folder CC=... AR=...   fills folder/include and folder/lib
# Only the parts that scenegraph calls are compiled.

KIT ?= $(BUILD)/kit
KIT_DEPS := $(addprefix source:,jansson meshoptimizer draco recastnavigation)
SOURCE := build/source

# The settings that build scenegraph on the kit in the folder $1.
with_kit = LIBRARY_CFLAGS='-isystem $1/include' JANSSON_LIBS=$1/lib/libjansson.a \
	MESHOPT_LIBS=$1/lib/libmeshoptimizer.a DRACO_LIBS=$1/lib/libdraco.a \
	RECAST_LIBS=$1/lib/librecast.a EDIT_LIBS= SERVER_LIBS=

KIT_LIBRARIES := $(patsubst %,$(KIT)/lib/lib%.a,jansson meshoptimizer draco recast)
kit: $(KIT_LIBRARIES)

kit_objects = $(patsubst $(SOURCE)/%,$(KIT)/objects/%.o,$(wildcard $(addprefix $(SOURCE)/,$1)))
$(KIT)/lib/libjansson.a: $(call kit_objects,jansson/src/*.c)
$(KIT)/lib/libmeshoptimizer.a: $(call kit_objects,meshoptimizer/src/*codec.cpp \
	meshoptimizer/src/vertexfilter.cpp)
$(KIT)/lib/librecast.a: $(call kit_objects,recastnavigation/Recast/Source/*.cpp \
	recastnavigation/Detour/Source/*.cpp)
$(KIT)/lib/libdraco.a: $(KIT)/objects/draco.o

$(KIT_LIBRARIES):
	@mkdir -p $(@D) && rm -f $@
	$(SHOW) $(AR) rcs $@ $^

# Recast's results are lasting state, so its maths is as exact as ours.
COMPILE_KIT = $(CC) -I$(KIT)/include $(CFLAGS) $(LINKAGE) $(EXACT_MATHS) -DNDEBUG -w \
	-ffunction-sections -fdata-sections
KIT_SETTINGS := $(KIT)/objects/flags $(KIT)/objects/headers

$(KIT)/objects/flags: FORCE
	$(call record,$(COMPILE_KIT))

# What jansson's configure would find on each of our systems.
JANSSON_FEATURES := $(addprefix HAVE_,STDINT_H UNISTD_H FCNTL_H SYS_TYPES_H ATOMIC_BUILTINS) \
	USE_URANDOM USE_WINDOWS_CRYPTOAPI

$(KIT)/objects/jansson_private_config.h: $(KIT_SETTINGS)
	@printf '#define %s 1\n' $(JANSSON_FEATURES) > $@

$(KIT)/objects/%.c.o: $(SOURCE)/%.c $(KIT)/objects/jansson_private_config.h
	@mkdir -p $(@D)
	$(SHOW) $(COMPILE_KIT) -I$(KIT)/objects -DHAVE_CONFIG_H -c -o $@ $<

$(KIT)/objects/%.cpp.o: $(SOURCE)/%.cpp $(KIT_SETTINGS)
	@mkdir -p $(@D)
	$(SHOW) $(COMPILE_KIT) $(if $(filter %/RecastContour,$*),-include scripts/make/stable_sort.h) \
		-std=c++17 -c -o $@ $<

# Draco's mesh decoder. Its files share large headers, so they are compiled as one.
DRACO_FEATURES := MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER PREDICTIVE_EDGEBREAKER \
	BACKWARDS_COMPATIBILITY
DRACO_FILES := $(addprefix attributes/,attribute_octahedron_transform attribute_transform \
		attribute_quantization_transform geometry_attribute point_attribute) \
	$(addprefix compression/attributes/,attributes_decoder sequential_attribute_decoder \
		sequential_attribute_decoders_controller sequential_integer_attribute_decoder \
		sequential_normal_attribute_decoder sequential_quantization_attribute_decoder) \
	$(addprefix compression/mesh/mesh_,decoder edgebreaker_decoder edgebreaker_decoder_impl \
		sequential_decoder) \
	$(addprefix compression/,decode bit_coders/rans_bit_decoder entropy/symbol_decoding \
		point_cloud/point_cloud_decoder) \
	$(addprefix core/,bit_utils bounding_box data_buffer decoder_buffer divide draco_types options \
		quantization_utils) \
	$(addprefix mesh/,corner_table mesh mesh_attribute_corner_table mesh_misc_functions) \
	$(addprefix metadata/,geometry_metadata metadata metadata_decoder) point_cloud/point_cloud

$(KIT)/objects/draco.o: $(KIT_SETTINGS)
	@printf '#include "draco/%s.cc"\n' $(DRACO_FILES) > $(@:.o=.cpp)
	$(SHOW) $(COMPILE_KIT) -I$(SOURCE)/draco/src -std=c++17 -c -o $@ $(@:.o=.cpp)

$(KIT)/objects/headers:
	@mkdir -p $(@D) $(KIT)/include
	@cp -R $(call package,--variable=includedir cglm)/cglm $(KIT)/include
	@cd $(SOURCE) && cp jansson/src/jansson.h meshoptimizer/src/meshoptimizer.h \
		recastnavigation/Recast/Include/*.h recastnavigation/Detour/Include/*.h $(abspath $(KIT))/include
	@cd $(SOURCE)/draco/src && cp --parents $$(find draco -name '*.h') $(abspath $(KIT))/include
	@printf '#define DRACO_%s_SUPPORTED\n' $(DRACO_FEATURES) > $(KIT)/include/draco/draco_features.h
	@sed 's/@json_inline@/inline/; s/@json_have_[a-z_]*@/1/' \
		$(SOURCE)/jansson/src/jansson_config.h.in > $(KIT)/include/jansson_config.h
	@touch $@

.PHONY: kit
