// SPDX-License-Identifier: ISC

// A snapshot's XML, through libxml2. A function that looks at a node accepts NULL.

#ifndef DEZIP_FORMATS_ARDOUR_XML_H
#define DEZIP_FORMATS_ARDOUR_XML_H

#include <libxml/tree.h>

#include <stdbool.h>
#include <stdio.h>

/// Returns the document, or NULL and a message in `fault`, to be freed. `line` may be left alone.
xmlDoc*
xml_read(FILE* file, char** fault, size_t* line);

/// Writes UTF-8. A failure shows in the stream's error flag.
void
xml_write(xmlDoc* document, FILE* stream);

/// Returns an attribute's value, which lasts until that is set, or "".
const char*
xml_get(const xmlNode* element, const char* name);

bool
xml_has(const xmlNode* element, const char* name, const char* value);

void
xml_set(xmlNode* element, const char* name, const char* value);

bool
xml_is(const xmlNode* node, const char* name);

/// Returns the first child with this name, or NULL.
xmlNode*
xml_child(const xmlNode* parent, const char* name);

/// Returns the next sibling with the same name, or NULL.
xmlNode*
xml_next(const xmlNode* element);

/// Returns the nearest ancestor with this name, or NULL.
xmlNode*
xml_ancestor(const xmlNode* element, const char* name);

/// Returns the element that follows in document order and is under `top`, or NULL.
xmlNode*
xml_walk(xmlNode* element, const xmlNode* top);

/// Frees an element, and the indentation before it.
void
xml_remove(xmlNode* element);

#endif
