// SPDX-License-Identifier: ISC

#include "formats/ardour/project.h"

#include "support/report.h"

#include <libxml/parser.h>
#include <libxml/xpath.h>

#include <errno.h>
#include <stdarg.h>
#include <string.h>

/// From a processor, the lanes of its control ports that hold points.
#define LANES                                                                                      \
  "Automation/AutomationList[starts-with(@automation-id, 'parameter-')][normalize-space(events)]"

/// Evaluates an XPath expression at a node. No text of the project's may be part of it.
static xmlXPathObject*
evaluate(xmlNode* node, const char* expression)
{
  xmlXPathContext* const context = xmlXPathNewContext(node->doc);
  xmlXPathObject* const result = xmlXPathNodeEval(node, BAD_CAST expression, context);
  xmlXPathFreeContext(context);
  if (!result) {
    g_error("out of memory");
  }
  return result;
}

/// Returns the text of the first node on a path, or "", to be freed.
static char*
text_at(xmlNode* node, const char* path)
{
  xmlXPathObject* const result = evaluate(node, path);
  char* const text = (char*)xmlXPathCastToString(result);
  xmlXPathFreeObject(result);
  return text;
}

/// Returns the nodes on a path, to be unreferenced.
static GPtrArray*
nodes_at(xmlNode* node, const char* path)
{
  xmlXPathObject* const result = evaluate(node, path);
  GPtrArray* const nodes = g_ptr_array_new();
  for (int i = 0; i < xmlXPathNodeSetGetLength(result->nodesetval); ++i) {
    g_ptr_array_add(nodes, result->nodesetval->nodeTab[i]);
  }
  xmlXPathFreeObject(result);
  return nodes;
}

static bool
has(xmlNode* node, const char* path)
{
  g_autoptr(GPtrArray) nodes = nodes_at(node, path);
  return nodes->len;
}

static Processor
read_processor(xmlNode* element)
{
  Processor processor = {.element = element,
                         .track = text_at(element, "ancestor::*[@name][1][parent::*]/@name"),
                         .name = text_at(element, "@name"),
                         .id = text_at(element, "@unique-id"),
                         .preset = text_at(element, "lv2/@last-preset-uri"),
                         .is_lv2 = has(element, "self::*[@type = 'lv2']")};
  if (has(element, LANES)) {
    processor.lanes = has(element, LANES "[@state != 'Off']") ? LANES_PLAYING : LANES_OFF;
  }
  return processor;
}

/// Ardour declares no document type, and one could define entities that grow without limit.
static void
stop_at_doctype(void* parser, const xmlChar* name, const xmlChar* id, const xmlChar* location)
{
  (void)name;
  (void)id;
  (void)location;
  xmlStopParser(parser);
}

/// Keeps the first error, since those after it follow from it.
static void
keep_first_error(void* parser, xmlError* error)
{
  xmlError* const first = ((xmlParserCtxt*)parser)->_private;
  if (!first->code && error->level >= XML_ERR_ERROR) {
    xmlCopyError(error, first);
  }
}

static xmlDoc*
parse(const char* path, FILE* file)
{
  xmlError error = {0};
  xmlParserCtxt* const parser = xmlNewParserCtxt();
  parser->_private = &error;
  parser->sax->internalSubset = stop_at_doctype;
  parser->sax->serror = (xmlStructuredErrorFunc)keep_first_error;

  // A plugin's state may be a text of many megabytes.
  xmlDoc* const document =
    xmlCtxtReadFd(parser, fileno(file), NULL, NULL, XML_PARSE_NONET | XML_PARSE_HUGE);
  if (!document && error.message) {
    report_error_at(path, (size_t)error.line, "this is damaged, or no Ardour project: %s",
                    g_strchomp(error.message));
  } else if (!document) {
    report_error_at(path, 0, "this is no Ardour project");
  }
  xmlResetError(&error);
  xmlFreeParserCtxt(parser);
  return document;
}

bool
project_read(Project* project, const char* path)
{
  *project = (Project){0};
  if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
    return report_error("%s is a folder; name the .ardour file in it", path);
  }

  FILE* const file = fopen(path, "rb");
  if (!file) {
    return report_error("cannot read %s: %s", path, strerror(errno));
  }
  project->document = parse(path, file);
  fclose(file);
  if (!project->document) {
    return false;
  }

  xmlNode* const root = xmlDocGetRootElement(project->document);
  if (!root || !has(root, "self::Session[@version]")) {
    return report_error_at(path, 0,
                           "this is no Ardour project: it has no <Session> with a version");
  }

  g_autoptr(GPtrArray) elements = nodes_at(root, "descendant::*[@type and @unique-id]");
  project->n_processors = elements->len;
  project->processors = g_new(Processor, elements->len);
  for (guint i = 0; i < elements->len; ++i) {
    project->processors[i] = read_processor(elements->pdata[i]);
  }
  return true;
}

void
project_clear(Project* project)
{
  for (size_t i = 0; i < project->n_processors; ++i) {
    xmlFree(project->processors[i].track);
    xmlFree(project->processors[i].name);
    xmlFree(project->processors[i].id);
    xmlFree(project->processors[i].preset);
  }
  g_free(project->processors);
  xmlFreeDoc(project->document);
}

bool
project_write(const Project* project, const char* path)
{
  xmlChar* text = NULL;
  int size = 0;
  g_autoptr(GError) error = NULL;
  xmlDocDumpMemoryEnc(project->document, &text, &size, "UTF-8");
  const bool ok =
    text && g_file_set_contents_full(path, (char*)text, size,
                                     G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                     0666, &error);
  xmlFree(text);
  return ok || report_error("cannot write %s: %s", path, error ? error->message : "out of memory");
}

void
processor_replace(const Processor* processor, const char* uri, const char* preset)
{
  xmlSetProp(processor->element, BAD_CAST "unique-id", BAD_CAST uri);
  g_autoptr(GPtrArray) states = nodes_at(processor->element, "lv2");
  if (preset && states->len) {
    xmlSetProp(states->pdata[0], BAD_CAST "last-preset-uri", BAD_CAST preset);
  }
}

void
processor_rename(const Processor* processor, const char* name)
{
  if (!has(processor->element, "*[@type = 'sidechain']")) {
    xmlSetProp(processor->element, BAD_CAST "name", BAD_CAST name);
  }
}

/// Removes the elements on a path, each with its indentation, and returns whether there were any.
PRINTF_LIKE(2)
static bool
remove_at(xmlNode* node, const char* format, ...)
{
  va_list args;
  va_start(args, format);
  g_autofree char* path = g_strdup_vprintf(format, args);
  va_end(args);

  g_autoptr(GPtrArray) elements = nodes_at(node, path);
  for (guint i = elements->len; i--;) {
    xmlNode* const element = elements->pdata[i];
    xmlNode* const indentation = xmlIsBlankNode(element->prev) ? element->prev : NULL;
    xmlUnlinkNode(indentation);
    xmlFreeNode(indentation);
    xmlUnlinkNode(element);
    xmlFreeNode(element);
  }
  return elements->len;
}

static guint64
number_at(xmlNode* node, const char* path)
{
  char* const text = text_at(node, path);
  guint64 number = G_MAXUINT64;
  g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, &number, NULL);
  xmlFree(text);
  return number;
}

bool
processor_remove_ports(const Processor* processor, const char* prefix)
{
  xmlNode* const element = processor->element;
  g_autofree char* path = g_strdup_printf("Controllable[starts-with(@symbol, '%s')]", prefix);
  g_autoptr(GPtrArray) controls = nodes_at(element, path);

  // A lane knows its port by index, and a binding or a scene knows its control by id.
  bool was_driven = false;
  for (guint i = 0; i < controls->len; ++i) {
    g_autofree char* lane = g_strdup_printf(
      "Automation/AutomationList[@automation-id = 'parameter-%" G_GUINT64_FORMAT "']",
      number_at(controls->pdata[i], "@parameter"));
    g_autofree char* id =
      g_strdup_printf("[@id = '%" G_GUINT64_FORMAT "']", number_at(controls->pdata[i], "@id"));
    was_driven |= remove_at(element, "%s[normalize-space(events)]", lane);
    was_driven |= remove_at(element, "/*/ControlProtocols//MIDIControllable%s", id);
    remove_at(element, "%s | /*/MixerScenes//ControlValue%s", lane, id);
  }
  remove_at(element, "%s | lv2/Port[starts-with(@symbol, '%s')]", path, prefix);
  return was_driven;
}
