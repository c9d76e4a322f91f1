# A gain as JUCE exports it to LV2: its parameters are atoms, and it smooths nothing.
cmake_minimum_required(VERSION 3.22)
project(JuceGain VERSION 1.0.0 LANGUAGES C CXX)
find_package(JUCE CONFIG REQUIRED)

set(uri "urn:dezip:test:juce-gain")
juce_add_plugin(JuceGain FORMATS LV2 PRODUCT_NAME "JuceGain" COMPANY_NAME "dezip" LV2URI ${uri})
target_sources(JuceGain PRIVATE gain.cpp)

# Debian's JUCE ignores LV2URI.
target_compile_definitions(JuceGain PUBLIC JucePlugin_LV2URI="${uri}" JUCE_WEB_BROWSER=0
                           JUCE_USE_CURL=0 JUCE_DISPLAY_SPLASH_SCREEN=0 NDEBUG=1)
target_link_libraries(JuceGain PRIVATE juce::juce_audio_processors)
