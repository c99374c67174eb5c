/* global mergeInto, LibraryManager, Module, UTF8ToString */
mergeInto(LibraryManager.library, {
    page_zone_offset: function (zone, instant) {
        return Module.zoneOffset(UTF8ToString(zone), instant);
    },
    page_tell: function (text) {
        Module.tell(UTF8ToString(text));
    },
});
