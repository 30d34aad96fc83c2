/* Generated from static/src by `make client`. Do not edit. */
import{z as a}from"./chunk-P2TQA2US.js";import"./chunk-NL37YA73.js";export{a as createTable};
