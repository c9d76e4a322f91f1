// SPDX-License-Identifier: ISC

#include "formats/ardour/xml.h"

#include <glib.h>
#include <libxml/parser.h>
#include <libxml/xmlsave.h>

#include <string.h>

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

xmlDoc*
xml_read(FILE* file, char** fault, size_t* line)
{
  // When libxml2's own allocators fail, it drops text or blames the file. GLib's end the program.
  xmlMemSetup(g_free, g_malloc, g_realloc, g_strdup);

  xmlError error = {0};
  xmlParserCtxt* const parser = xmlNewParserCtxt();
  parser->_private = &error;
  parser->sax->internalSubset = stop_at_doctype;
  parser->sax->serror = (xmlStructuredErrorFunc)keep_first_error;

  // A plugin's state may be a text of many megabytes.
  xmlDoc* const document =
    xmlCtxtReadFd(parser, fileno(file), NULL, NULL, XML_PARSE_NONET | XML_PARSE_HUGE);
  if (!document && error.message) {
    *line = (size_t)error.line;
    *fault =
      g_strdup_printf("this is damaged, or no Ardour project: %s", g_strchomp(error.message));
  } else if (!document) {
    *fault = g_strdup("this is no Ardour project");
  }
  xmlResetError(&error);
  xmlFreeParserCtxt(parser);
  return document;
}

/// Always succeeds, or libxml2 would print a message of its own.
static int
write_bytes(void* stream, const char* bytes, int size)
{
  fwrite(bytes, 1, (size_t)size, stream);
  return size;
}

void
xml_write(xmlDoc* document, FILE* stream)
{
  xmlSaveCtxt* const writer = xmlSaveToIO(write_bytes, NULL, stream, "UTF-8", 0);
  xmlSaveDoc(writer, document);
  xmlSaveClose(writer);
}

const char*
xml_get(const xmlNode* element, const char* name)
{
  // With no document type there are no entities, so a value is one node of text.
  const xmlAttr* const attribute = xmlHasProp(element, BAD_CAST name);
  const xmlChar* const value =
    attribute && attribute->children ? attribute->children->content : NULL;
  return value ? (const char*)value : "";
}

bool
xml_has(const xmlNode* element, const char* name, const char* value)
{
  return !strcmp(xml_get(element, name), value);
}

void
xml_set(xmlNode* element, const char* name, const char* value)
{
  xmlSetProp(element, BAD_CAST name, BAD_CAST value);
}

bool
xml_is(const xmlNode* node, const char* name)
{
  return node && node->type == XML_ELEMENT_NODE && !strcmp((const char*)node->name, name);
}

static xmlNode*
first_named(xmlNode* node, const char* name)
{
  while (node && !xml_is(node, name)) {
    node = node->next;
  }
  return node;
}

xmlNode*
xml_child(const xmlNode* parent, const char* name)
{
  return parent ? first_named(parent->children, name) : NULL;
}

xmlNode*
xml_next(const xmlNode* element)
{
  return element ? first_named(element->next, (const char*)element->name) : NULL;
}

xmlNode*
xml_ancestor(const xmlNode* element, const char* name)
{
  xmlNode* node = element ? element->parent : NULL;
  while (node && !xml_is(node, name)) {
    node = node->parent;
  }
  return node;
}

xmlNode*
xml_walk(xmlNode* element, const xmlNode* top)
{
  xmlNode* next = xmlFirstElementChild(element);
  for (; !next && element && element != top; element = element->parent) {
    next = xmlNextElementSibling(element);
  }
  return next;
}

void
xml_remove(xmlNode* element)
{
  xmlNode* const indentation = xmlIsBlankNode(element->prev) ? element->prev : NULL;
  xmlUnlinkNode(indentation);
  xmlFreeNode(indentation);
  xmlUnlinkNode(element);
  xmlFreeNode(element);
}
