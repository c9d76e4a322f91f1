// SPDX-License-Identifier: ISC

// A mono gain that reads its parameters once in each block, with JUCE's generic editor.

#include <juce_audio_processors/juce_audio_processors.h>

namespace
{

class Gain final : public juce::AudioProcessor
{
public:
  Gain()
    : AudioProcessor(BusesProperties()
                       .withInput("In", juce::AudioChannelSet::mono())
                       .withOutput("Out", juce::AudioChannelSet::mono()))
  {
    addParameter(gain_db);
    addParameter(invert);
  }

  void processBlock(juce::AudioBuffer<float>& audio, juce::MidiBuffer&) override
  {
    audio.applyGain(juce::Decibels::decibelsToGain(gain_db->get()) * (*invert ? -1.0F : 1.0F));
  }

  void getStateInformation(juce::MemoryBlock& state) override
  {
    juce::MemoryOutputStream stream(state, false);
    stream.writeFloat(*gain_db);
    stream.writeBool(*invert);
  }

  void setStateInformation(const void* state, int size) override
  {
    juce::MemoryInputStream stream(state, static_cast<size_t>(size), false);
    *gain_db = stream.readFloat();
    *invert = stream.readBool();
  }

  juce::AudioProcessorEditor* createEditor() override
  {
    return new juce::GenericAudioProcessorEditor(*this);
  }

  bool hasEditor() const override
  {
    return true;
  }
  const juce::String getName() const override
  {
    return "JuceGain";
  }
  void prepareToPlay(double, int) override
  {
  }
  void releaseResources() override
  {
  }
  double getTailLengthSeconds() const override
  {
    return 0.0;
  }
  bool acceptsMidi() const override
  {
    return false;
  }
  bool producesMidi() const override
  {
    return false;
  }
  int getNumPrograms() override
  {
    return 1;
  }
  int getCurrentProgram() override
  {
    return 0;
  }
  void setCurrentProgram(int) override
  {
  }
  const juce::String getProgramName(int) override
  {
    return "Default";
  }
  void changeProgramName(int, const juce::String&) override
  {
  }

private:
  // The processor owns both. The range is given whole, since the short form rounds to 0.01.
  juce::AudioParameterFloat* const gain_db =
    new juce::AudioParameterFloat("gain",
                                  "Gain",
                                  juce::NormalisableRange<float>(-48.0F, 12.0F),
                                  0.0F);
  juce::AudioParameterBool* const invert = new juce::AudioParameterBool("invert", "Invert", false);
};

} // namespace

juce::AudioProcessor* JUCE_CALLTYPE
createPluginFilter()
{
  return new Gain();
}
