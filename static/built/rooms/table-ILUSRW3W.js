/* Generated from static/src by `make client`. Do not edit. */
import{E as a}from"./chunk-DFWNGAT6.js";import"./chunk-JNS6RXL6.js";export{a as createTable};
