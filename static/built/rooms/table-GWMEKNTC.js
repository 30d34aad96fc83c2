/* Generated from static/src by `make client`. Do not edit. */
import{E as a}from"./chunk-255LVCNZ.js";import"./chunk-EIRS7WPZ.js";export{a as createTable};
