/* Generated from static/src by `make client`. Do not edit. */
import{E as a}from"./chunk-J7KKXMCP.js";import"./chunk-72ET3XUX.js";export{a as createTable};
